#include "probe/binary/header_window.hpp"

namespace cudacompat {

Bytes HeaderWindow::peek(Bytes part) {
  const OpenFile* file = source_ != nullptr ? source_->large_file() : nullptr;
  if (file == nullptr || part.size() > buffer_.size() || !source_->holds(part.text())) return part;
  const auto offset = static_cast<std::uint64_t>(part.text().data() - source_->content().data());
  if (offset < offset_ || !held_.holds(offset - offset_, part.size())) {
    held_ = Bytes(file->read_at(offset, buffer_.data(), buffer_.size()));
    offset_ = offset;
  }
  return held_.slice(offset - offset_, part.size(), "a header");
}

}  // namespace cudacompat
