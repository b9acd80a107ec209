# Without REDCHECK_SANITIZE the fuzzers are only compiled, which keeps them up to date.
foreach(reader Bundle CaseFile Ptx)
  add_library(redcheck_fuzz_${reader} OBJECT ${reader}.cpp)
  target_link_libraries(redcheck_fuzz_${reader} PUBLIC redcheck_runners redcheck_testcase)
  target_precompile_headers(redcheck_fuzz_${reader} REUSE_FROM redcheck_precompiled)
  if(REDCHECK_SANITIZE)
    add_executable(fuzz-${reader})
    target_link_libraries(fuzz-${reader} PRIVATE redcheck_fuzz_${reader})
    target_link_options(fuzz-${reader} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()

# Only the parsers are instrumented for coverage, since that slows the code down.
if(REDCHECK_SANITIZE)
  set(readers testcase/CaseFile.cpp testcase/CaseHeader.cpp
              runners/bundle/Bundle.cpp runners/bundle/Profiles.cpp
              runners/ptx/Arithmetic.cpp runners/ptx/Bits.cpp runners/ptx/Control.cpp
              runners/ptx/Data.cpp runners/ptx/Parser.cpp runners/ptx/Translator.cpp)
  list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/)
  set_source_files_properties(${readers} TARGET_DIRECTORY redcheck_testcase redcheck_runners redcheck_bundle
    PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_PRECOMPILE_HEADERS ON)
endif()
