#ifndef REDCHECK_TESTCASE_MIGRATION_H
#define REDCHECK_TESTCASE_MIGRATION_H

#include "testcase/Expectation.h"

/// Converts the data of format 1 case files and campaigns to format 2.
namespace redcheck::format1 {

/// Returns the format 2 name of a key in a case header.
llvm::StringRef migrateHeaderKey(llvm::StringRef key);

FailureSignature migrateSignature(const FailureSignature &signature);
std::string migrateCrashSignature(llvm::StringRef crashSignature);

} // namespace redcheck::format1

#endif
