#!/bin/sh
case " $* " in *" -c "*) set -- -x cu "$@" ;; esac
exec nvcc -forward-unknown-to-host-compiler "$@"
