redcheck_library(bundle LINKS redcheck_ipc nlohmann_json::nlohmann_json ZLIB::ZLIB)
