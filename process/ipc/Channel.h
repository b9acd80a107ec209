#ifndef REDCHECK_PROCESS_IPC_CHANNEL_H
#define REDCHECK_PROCESS_IPC_CHANNEL_H

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include <optional>
#include <sstream>
#include <utility>

namespace redcheck {

template <typename Message>
std::string serializeMessage(const Message &message) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(message);
  return std::move(stream).str();
}

template <typename Message>
Message deserializeMessage(std::string bytes) {
  std::istringstream stream(std::move(bytes));
  Message message;
  cereal::BinaryInputArchive{stream}(message);
  return message;
}

/// One end of a socket pair that carries serialized messages between two
/// processes of the same build.
class Channel {
public:
  /// Takes ownership of the descriptor.
  explicit Channel(int descriptor = -1) : socket(descriptor) {}
  Channel(Channel &&other) noexcept : socket(std::exchange(other.socket, -1)) {}
  Channel &operator=(Channel &&other) noexcept {
    std::swap(socket, other.socket);
    return *this;
  }
  ~Channel();

  /// Returns two connected ends, or two closed ones if `socketpair` fails.
  static std::pair<Channel, Channel> createPair();

  int getDescriptor() const { return socket; }

  /// Returns false if the other end is closed.
  template <typename Message>
  bool send(const Message &message) const {
    return sendBytes(serializeMessage(message));
  }

  /// Waits for a message. Returns nothing if the other end is closed.
  template <typename Message>
  std::optional<Message> receive() const {
    std::optional<std::string> bytes = receiveBytes();
    if (!bytes)
      return std::nullopt;
    return deserializeMessage<Message>(std::move(*bytes));
  }

private:
  bool sendBytes(std::string_view bytes) const;
  std::optional<std::string> receiveBytes() const;

  int socket;
};

} // namespace redcheck

#endif
