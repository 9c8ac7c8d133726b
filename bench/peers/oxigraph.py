"""Runs one task against Oxigraph."""

import time

from pyoxigraph import DefaultGraph, RdfFormat, Store

from tasks import peak_bytes, run_task

SAME_AS = "<http://www.w3.org/2002/07/owl#sameAs>"


def cluster(store, uri):
    query = f"SELECT ?x {{ <{uri}> ({SAME_AS}|^{SAME_AS})* ?x }}"
    return [row[0].value for row in store.query(query)]


def load(folder, file):
    start = time.perf_counter()
    store = Store(folder)
    store.bulk_load(path=file)
    store.flush()
    result = {"seconds": time.perf_counter() - start, "peakBytes": peak_bytes()}
    store.optimize()
    return result


def lookup_rate(folder, uris, seconds):
    store = Store(folder)
    for uri in uris[:1000]:
        cluster(store, uri)
    start = time.perf_counter()
    done = 0
    while time.perf_counter() - start < seconds:
        cluster(store, uris[done % len(uris)])
        done += 1
    return done / (time.perf_counter() - start)


def members(folder, uris):
    store = Store(folder)
    return [cluster(store, uri) for uri in uris]


def dump(folder, file):
    store = Store(folder)
    start = time.perf_counter()
    store.dump(file, RdfFormat.N_TRIPLES, from_graph=DefaultGraph())
    return time.perf_counter() - start


run_task({"load": load, "lookupRate": lookup_rate, "members": members, "dump": dump})
