# ruff: noqa: F821  (lit defines `config` and `lit_config`)
import os
import sys
from pathlib import Path

import lit.formats

build = Path(lit_config.params["build"])
source = Path(__file__).parent

config.name = "redcheck"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source)
config.test_exec_root = str(build / "tests" / "lit")
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), lit_config.params["llvm_tools"], os.environ["PATH"]]
)
config.substitutions += [
    ("%faults", f"--load-pass-plugin {build}/lib/PlantedFaults.so"),
    ("%passes", f"--load-pass-plugin {build}/lib/RedcheckPasses.so"),
    ("%fake_cuda", f"env LD_LIBRARY_PATH={build}/lib/fake-cuda"),
    ("%llvm_libraries", lit_config.params["llvm_libraries"]),
    ("%inputs", str(source / "Inputs")),
    ("%expect_exit", str(source / "Inputs" / "expect-exit")),
    ("%assert_json", str(source / "Inputs" / "assert-json")),
    ("%extract_results", str(source / "Inputs" / "extract-results")),
    ("%edited_opt", f"--opt {source}/Inputs/edited-opt"),
    ("%build", str(build)),
    ("%cxx", lit_config.params.get("cxx", "c++")),
    ("%cc", lit_config.params.get("cc", "cc")),
    ("%root", str(source.parent)),
    ("%python", sys.executable),
]
if lit_config.params.get("sanitized") == "ON":
    config.available_features.add("sanitized")
    # Invalid IR is leaked intentionally, and redcheck installs its own fatal signal handlers.
    config.environment["ASAN_OPTIONS"] = (
        "detect_leaks=0:allow_user_poisoning=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
        "handle_abort=0:allocator_may_return_null=1"
    )
