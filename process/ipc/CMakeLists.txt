# redcheck-runner uses this library, so it must not link LLVM.
redcheck_library(ipc LINKS redcheck_core)
