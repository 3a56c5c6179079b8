#include <fmt/format.h>
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include <array>
#include <string>
#include <utility>

#include "net/router/router.hpp"

namespace phalanx::net {
namespace {

constexpr int discovery_milliseconds = 2000;
constexpr unsigned char discovery_hops = 2;
constexpr int ports_to_try = 8;
// The error codes of the gateway's standard.
constexpr int port_is_taken = 718;
constexpr int only_permanent_leases = 725;

tl::unexpected<Error> refusal(int code) {
  const char* text = strupnperror(code);
  return fail(fmt::format("the router says {} ({})", text != nullptr ? text : "no", code),
              ErrorKind::network);
}

class UpnpRouter final : public Router {
 public:
  explicit UpnpRouter(Endpoint local) : local_(std::move(local)), outside_port_(local_.port) {}
  UpnpRouter(const UpnpRouter&) = delete;
  UpnpRouter& operator=(const UpnpRouter&) = delete;
  ~UpnpRouter() override { FreeUPNPUrls(&urls_); }

  bool discover() {
    int error = 0;
    UPNPDev* devices =
        upnpDiscover(discovery_milliseconds, local_.host.empty() ? nullptr : local_.host.c_str(),
                     nullptr, UPNP_LOCAL_PORT_ANY, 0, discovery_hops, &error);
    std::array<char, 64> own{};
#if MINIUPNPC_API_VERSION >= 18
    const int found =
        UPNP_GetValidIGD(devices, &urls_, &data_, own.data(), int{own.size()}, nullptr, 0);
#else
    const int found = UPNP_GetValidIGD(devices, &urls_, &data_, own.data(), int{own.size()});
#endif
    freeUPNPDevlist(devices);
    if (local_.host.empty()) local_.host = own.data();
    return found > 0 && urls_.controlURL != nullptr && data_.first.servicetype[0] != '\0';
  }

  Result<Grant> map(std::chrono::seconds lease) override {
    std::array<char, 64> address{};
    int code = UPNP_GetExternalIPAddress(urls_.controlURL, data_.first.servicetype, address.data());
    if (code != UPNPCOMMAND_SUCCESS) return refusal(code);
    if (address[0] == '\0') return fail("the router has no public address", ErrorKind::network);
    // Behind another NAT, some routers refuse a mapping and do not say why.
    if (const Result<void> usable = check_public(address.data()); !usable)
      return fail(usable.error());

    code = add(lease);
    for (int tried = 1; code == port_is_taken && tried < ports_to_try; ++tried) {
      mapped_ = false;
      outside_port_ = static_cast<std::uint16_t>(outside_port_ < 65535 ? outside_port_ + 1 : 49152);
      code = add(lease);
    }
    if (code != UPNPCOMMAND_SUCCESS) return refusal(code);
    mapped_ = true;
    return Grant{{address.data(), outside_port_}, lease};
  }

  void unmap() override {
    if (!mapped_) return;
    mapped_ = UPNP_DeletePortMapping(urls_.controlURL, data_.first.servicetype,
                                     std::to_string(outside_port_).c_str(), "UDP", nullptr) != 0;
  }

 private:
  int add(std::chrono::seconds lease) {
    const auto add_for = [this](std::chrono::seconds span) {
      return UPNP_AddPortMapping(urls_.controlURL, data_.first.servicetype,
                                 std::to_string(outside_port_).c_str(),
                                 std::to_string(local_.port).c_str(), local_.host.c_str(),
                                 "Phalanx", "UDP", nullptr, std::to_string(span.count()).c_str());
    };
    const int code = add_for(lease);
    return code == only_permanent_leases ? add_for({}) : code;
  }

  Endpoint local_;
  std::uint16_t outside_port_;
  UPNPUrls urls_{};
  IGDdatas data_{};
  bool mapped_ = false;
};

}  // namespace

Result<std::unique_ptr<Router>> find_upnp_router(const Endpoint& local) {
  auto router = std::make_unique<UpnpRouter>(local);
  if (!router->discover()) return fail("no router answers", ErrorKind::network);
  return router;
}

}  // namespace phalanx::net
