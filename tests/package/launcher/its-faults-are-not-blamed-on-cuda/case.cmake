write_script(refusing "echo no such partition >&2\nexit 1" launcher)
configure(ARCHS 90 "-DCUDACOMPAT_LAUNCHER=${launcher}")
expect_error(launcher-failed "no such partition")

write_script(queueing "exec sleep 30" launcher)
configure("-DCUDACOMPAT_LAUNCHER=${launcher}" -DCUDACOMPAT_LAUNCHER_TIMEOUT=1)
expect_error(launcher-failed queued)
