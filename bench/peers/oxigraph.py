"""Runs one task against Oxigraph. Reads a JSON request on stdin, and prints a JSON result."""

import json
import re
import sys
import time

from pyoxigraph import DefaultGraph, RdfFormat, Store

SAME_AS = "<http://www.w3.org/2002/07/owl#sameAs>"


def peak_bytes():
    # getrusage would count the memory of the process that started this one.
    with open("/proc/self/status") as status:
        return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status.read())[1])


def cluster(store, uri):
    query = f"SELECT ?x {{ <{uri}> ({SAME_AS}|^{SAME_AS})* ?x }}"
    return [row[0].value for row in store.query(query)]


def load(folder, file):
    start = time.perf_counter()
    store = Store(folder)
    store.bulk_load(path=file, format=RdfFormat.N_TRIPLES)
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


TASKS = {"load": load, "lookupRate": lookup_rate, "members": members, "dump": dump}

json.dump(TASKS[sys.argv[1]](**json.load(sys.stdin.buffer)), sys.stdout)
