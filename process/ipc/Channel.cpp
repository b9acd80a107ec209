#include "process/ipc/Channel.h"

#include <cerrno>
#include <sys/socket.h>
#include <unistd.h>

namespace redcheck {

/// Repeats a partial transfer until `size` bytes have moved.
template <typename Byte>
static bool transferAll(Byte *data, size_t size, auto transfer) {
  while (size > 0) {
    ssize_t byteCount = transfer(data, size);
    if (byteCount < 0 && errno == EINTR)
      continue;
    if (byteCount <= 0)
      return false;
    data += byteCount;
    size -= byteCount;
  }
  return true;
}

Channel::~Channel() {
  if (socket >= 0)
    close(socket);
}

std::pair<Channel, Channel> Channel::createPair() {
  std::array<int, 2> ends = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  return {Channel(ends[0]), Channel(ends[1])};
}

bool Channel::sendBytes(std::string_view bytes) const {
  // Send the size and the payload in one call, so that the reader wakes once.
  uint64_t size = bytes.size();
  std::string frame(reinterpret_cast<const char *>(&size), sizeof(size));
  frame += bytes;
  return transferAll(
      frame.data(), frame.size(), [&](char *data, size_t remainingBytes) {
        return ::send(socket, data, remainingBytes, MSG_NOSIGNAL);
      });
}

std::optional<std::string> Channel::receiveBytes() const {
  auto read = [&](char *data, size_t remainingBytes) {
    return recv(socket, data, remainingBytes, 0);
  };
  uint64_t size = 0;
  if (!transferAll(reinterpret_cast<char *>(&size), sizeof(size), read))
    return std::nullopt;
  std::string bytes(size, '\0');
  if (!transferAll(bytes.data(), size, read))
    return std::nullopt;
  return bytes;
}

} // namespace redcheck
