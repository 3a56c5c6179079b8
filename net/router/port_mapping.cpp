#include "phalanx/net/port_mapping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "net/router/router.hpp"
#include "net/wire/scope.hpp"
#include "phalanx/net/transport.hpp"
#include "phalanx/sim/text.hpp"

namespace phalanx::net {
namespace {

constexpr std::chrono::seconds least_renewal_interval{1};
constexpr std::chrono::seconds renewal_retry{20};

struct Method {
  const char* name;
  Result<std::unique_ptr<Router>> (*find)(const Endpoint& local);
};

/// NAT-PMP first, since it needs no search.
std::vector<Method> methods() {
  return {
#ifdef PHALANX_NAT_PMP
      {"NAT-PMP", find_nat_pmp_router},
#endif
#ifdef PHALANX_UPNP
      {"UPnP", find_upnp_router},
#endif
  };
}

/// The socket as a router knows it.
Result<Endpoint> inside_of(const Address& local) {
  if (local.ip == Address{}.ip || local.ip == Address::v4({}, 0).ip)
    return Endpoint{"", local.port};
  if (is_v4(local) && scope_of(local) > Scope::machine) return endpoint_of(local);
  return fail(fmt::format("a router cannot forward to {}", endpoint_of(local).host),
              ErrorKind::network);
}

Result<Router::Grant> map_publicly(Router& router, std::chrono::seconds lease) {
  return router.map(lease).and_then([](const Router::Grant& grant) {
    return check_public(grant.outside.host).map([&] { return grant; });
  });
}

}  // namespace

Result<void> check_public(const std::string& host) {
  const bool numeric = host.find_first_not_of("0123456789.") == std::string::npos;
  const auto found = numeric ? resolve(Endpoint{host, 1}) : fail("");
  if (found && scope_of(found->front()) == Scope::internet) return {};
  return fail(fmt::format("the router's own address, {}, is not public, so another router or the "
                          "provider's NAT lies beyond it",
                          printable(host)),
              ErrorKind::network);
}

class PortMapping::Keeper {
 public:
  Keeper(const Address& local, std::chrono::seconds lease)
      : lease_(lease), thread_([this, local] { run(local); }) {}
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;

  ~Keeper() {
    {
      const std::lock_guard lock(mutex_);
      ending_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

  std::optional<Result<Endpoint>> poll() {
    const std::lock_guard lock(mutex_);
    return std::exchange(news_, std::nullopt);
  }

 private:
  void run(const Address& local) {
    const Result<Endpoint> inside = inside_of(local);
    if (!inside) return tell(inside);
    std::string causes;
    for (const Method& method : methods()) {
      if (!rest({})) return;
      const Result<std::unique_ptr<Router>> router = method.find(*inside);
      const Result<Router::Grant> grant =
          router ? map_publicly(**router, lease_) : fail(router.error());
      if (grant) keep(**router, *grant);
      if (router) (*router)->unmap();
      if (grant) return;
      causes += fmt::format("{}by {}, {}", causes.empty() ? "" : "; ", method.name,
                            grant.error().message);
    }
    tell(fail(causes.empty() ? "this build has neither miniupnpc nor libnatpmp" : causes,
              ErrorKind::network));
  }

  void keep(Router& router, Result<Router::Grant> grant) {
    tell(grant->outside);
    while (rest(std::max(std::min(grant ? grant->lease / 2 : renewal_retry, lease_ / 2),
                         least_renewal_interval))) {
      const Result<Router::Grant> before = std::exchange(grant, map_publicly(router, lease_));
      if (!grant && before) tell(fail(grant.error()));
      if (grant && (!before || before->outside != grant->outside)) tell(grant->outside);
    }
  }

  /// False once the mapping is to end.
  bool rest(std::chrono::seconds span) {
    std::unique_lock lock(mutex_);
    return !wake_.wait_for(lock, span, [this] { return ending_; });
  }

  void tell(Result<Endpoint> news) {
    if (!news) news.error().message.insert(0, "cannot map the port: ");
    const std::lock_guard lock(mutex_);
    news_ = std::move(news);
  }

  std::chrono::seconds lease_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<Result<Endpoint>> news_;
  bool ending_ = false;
  /// Last, since it uses all the rest.
  std::thread thread_;
};

PortMapping::PortMapping(const Address& local, std::chrono::seconds lease)
    : keeper_(std::make_unique<Keeper>(local, lease)) {}
PortMapping::~PortMapping() = default;

std::optional<Result<Endpoint>> PortMapping::poll() { return keeper_->poll(); }

}  // namespace phalanx::net
