#include "net/match/requests.hpp"

#include <utility>

#include "phalanx/net/options.hpp"

namespace phalanx::net {
namespace {

constexpr std::size_t most_queued_requests = 4096;
constexpr std::size_t most_queued_request_bytes = std::size_t{4} << 20;
constexpr std::size_t request_overhead_bytes = 4;

bool within_limits(const Request& request) {
  std::size_t most_bytes = most_command_bytes;
  if (std::holds_alternative<request::Chat>(request)) most_bytes = most_chat_bytes;
  if (std::holds_alternative<request::Rename>(request)) most_bytes = most_name_bytes;
  return weight_of(request) <= most_bytes + request_overhead_bytes;
}

}  // namespace

std::size_t weight_of(const Request& request) {
  std::size_t bytes = 0;
  if (const auto* order = std::get_if<request::Order>(&request)) bytes = order->payload.size();
  if (const auto* chat = std::get_if<request::Chat>(&request)) bytes = chat->text.size();
  if (const auto* rename = std::get_if<request::Rename>(&request)) bytes = rename->name.size();
  return bytes + request_overhead_bytes;
}

bool RequestQueue::has_room(const Request& request, std::size_t shares) const {
  return within_limits(request) && queue_.size() < shares * most_queued_requests &&
         bytes_ + weight_of(request) <= shares * most_queued_request_bytes;
}

void RequestQueue::push(Request request) {
  bytes_ += weight_of(request);
  queue_.push_back(std::move(request));
}

Request RequestQueue::pop() {
  Request request = std::move(queue_.front());
  queue_.pop_front();
  bytes_ -= weight_of(request);
  return request;
}

bool Outbox::push(Request request) {
  if (!pending_.has_room(request)) return false;
  pending_.push(std::move(request));
  return true;
}

void Outbox::settle(MemberId member, std::uint64_t applied) {
  for (; member == member_ && first_ < applied && !pending_.empty(); ++first_) {
    while (!settled_.has_room(pending_[0])) settled_.pop();
    settled_.push(pending_.pop());
  }
}

void Outbox::resume(MemberId member, std::uint64_t applied) {
  const bool same_member = std::exchange(member_, member) == member;
  if (same_member && applied >= first_ && applied <= end()) return;
  // The log has lost final entries, or this peer was admitted anew and counts from there.
  RequestQueue again = std::exchange(settled_, {});
  const std::uint64_t lost = same_member && applied < first_ ? first_ - applied : 0;
  while (again.size() > lost) again.pop();
  while (!pending_.empty()) again.push(pending_.pop());
  pending_ = std::move(again);
  first_ = applied;
}

}  // namespace phalanx::net
