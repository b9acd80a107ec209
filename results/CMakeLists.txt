redcheck_library(results MLIR LINKS redcheck_testcase nlohmann_json::nlohmann_json)
