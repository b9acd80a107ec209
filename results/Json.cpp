#include "results/Json.h"

namespace redcheck::results {

template <typename Type>
concept Record =
    requires(Type record) { record.forEachField([](auto &&...) {}); };

// Fields whose JSON form differs from the library's default have overloads of
// `writeField` and `readField`.

static void writeField(Json &json, const auto &value) { json = value; }
static void readField(const Json &json, auto &value) { json.get_to(value); }

/// The library would silently convert a negative or fractional number.
static void readField(const Json &json, uint64_t &value) {
  if (!json.is_number_unsigned())
    throw std::invalid_argument("expected a whole number");
  json.get_to(value);
}

/// Converts the string `json` with `find`, which returns an optional.
static auto readEnum(const Json &json, auto find) {
  if (auto value = find(json.get<std::string>()))
    return *value;
  throw std::invalid_argument("unknown value " + json.dump());
}

static void writeField(Json &json, Verdict verdict) {
  json = stringifyVerdict(verdict);
}
static void readField(const Json &json, Verdict &verdict) {
  verdict = readEnum(json, findVerdict);
}
static void writeField(Json &json, Target target) {
  json = stringifyTarget(target);
}
static void readField(const Json &json, Target &target) {
  target = readEnum(json, findTarget);
}

template <typename Value>
static void writeField(Json &json, const std::optional<Value> &value) {
  if (value)
    json = *value;
}
template <typename Value>
static void readField(const Json &json, std::optional<Value> &value) {
  readField(json, value.emplace());
}

/// A map with enum keys is an object rather than a list of pairs.
template <typename Key, typename Value>
  requires std::is_enum_v<Key>
static void writeField(Json &json, const std::map<Key, Value> &map) {
  json = Json::object();
  for (const auto &[key, value] : map) {
    Json name;
    writeField(name, key);
    json[name.get<std::string>()] = value;
  }
}
template <typename Key, typename Value>
  requires std::is_enum_v<Key>
static void readField(const Json &json, std::map<Key, Value> &map) {
  for (const auto &[name, value] : json.get<std::map<std::string, Value>>()) {
    Key key{};
    readField(name, key);
    map[key] = value;
  }
}

// Findings and skip reasons are lists, in the order of the reports.
static void writeField(Json &json, const Findings &findings);
static void readField(const Json &json, Findings &findings);
static void writeField(Json &json, const SkipReasons &reasons);
static void readField(const Json &json, SkipReasons &reasons);

// NOLINTBEGIN(readability-identifier-naming): the library's customization
// points
template <Record Type>
void to_json(Json &object, const Type &record) {
  const_cast<Type &>(record).forEachField(
      [&](const char *key, const auto &field) {
        Json value;
        writeField(value, field);
        if (!value.is_null())
          object[key] = std::move(value);
      });
}

template <Record Type>
void from_json(const Json &json, Type &record) {
  const auto &object = json.get_ref<const Json::object_t &>();
  record.forEachField([&](const std::string &key, auto &field) {
    try {
      if (auto value = object.find(key); value != object.end())
        readField(value->second, field);
    } catch (const std::exception &error) {
      throw std::invalid_argument(key + ": " + error.what());
    }
  });
}
// NOLINTEND(readability-identifier-naming)

static void writeField(Json &json, const Findings &findings) {
  json = Json::array();
  for (const Finding *finding : sortFindings(findings))
    json.push_back(*finding);
}
static void readField(const Json &json, Findings &findings) {
  for (const Finding &finding : json.get<std::vector<Finding>>())
    findings[finding.id] = finding;
}
static void writeField(Json &json, const SkipReasons &reasons) {
  json = Json::array();
  for (const SkipReason *reason : sortSkipReasons(reasons))
    json.push_back(*reason);
}
static void readField(const Json &json, SkipReasons &reasons) {
  for (const SkipReason &reason : json.get<std::vector<SkipReason>>())
    reasons[reason.getKey()] = reason;
}

Json toJson(const Finding &finding) { return finding; }

Json toJson(const Summary &summary) {
  Json object = summary;
  object["missing_shards"] = summary.getMissingShards();
  setStatus(object, getStatus(summary));
  return object;
}

Json toJson(llvm::StringRef name, const CheckResult &result) {
  Json object = FailureDetails::fromResult(result);
  object["name"] = name.str();
  object["verdict"] = object["kind"];
  object.erase("kind");
  object["skipped_functions"] = result.coverage.skippedFunctions;
  object["other_failures"] = result.otherFailures;
  return object;
}

Json toJson(const ReplayResult &replay) {
  Json object = {{"name", replay.name}};
  if (replay.expectedVerdict) {
    object = toJson(replay.name, replay.result);
    object["expected"] = stringifyVerdict(*replay.expectedVerdict);
  }
  object["status"] = stringifyReplayStatus(replay.status);
  return object;
}

void setStatus(Json &object, const CampaignStatus &status) {
  object["exit_status"] = int(status.exitStatus);
  object["shortfalls"] = status.shortfalls;
}

Summary parseSummary(const Json &object) { return object.get<Summary>(); }

std::string formatJson(const Json &value, int indent) {
  return value.dump(indent, ' ', /*ensure_ascii=*/false,
                    Json::error_handler_t::replace) +
         "\n";
}

} // namespace redcheck::results
