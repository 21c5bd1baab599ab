package dev.cloche.bindings.http.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.RefusalException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Goes beneath the public API so that addresses are only classified, and never connected to. */
class PublicResolverTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "10.1.2.3",
        "100.64.0.1",
        "127.9.9.9",
        "169.254.0.1",
        "172.31.255.255",
        "192.168.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "::10.0.0.1",
        "fd12::1",
        "fe80::1",
        "ff02::1",
        "64:ff9b::10.0.0.1",
        "2002:a00:1::",
        "2001::1"
      })
  void oneSpecialAddressAmongANamesIsEnoughToRefuseIt(String literal) throws UnknownHostException {
    Resolver resolver = guarding(addressOf("172.32.0.1"), addressOf(literal));
    assertThatThrownBy(() -> resolver.addressesOf("site.test"))
        .isInstanceOf(RefusalException.class);
  }

  @Test
  void aMappedAddressIsJudgedAsIpv4() throws UnknownHostException {
    byte[] mapped = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 127, 0, 0, 1};
    Resolver resolver = guarding(Inet6Address.getByAddress(null, mapped, 0));
    assertThatThrownBy(() -> resolver.addressesOf("site.test"))
        .isInstanceOf(RefusalException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"172.32.0.1", "100.128.0.1", "2600::1", "64:ff9b::172.32.0.1"})
  void aPublicAddressPasses(String literal) throws UnknownHostException {
    InetAddress address = addressOf(literal);
    assertThat(guarding(address).addressesOf("site.test")).containsExactly(address);
  }

  private static Resolver guarding(InetAddress... addresses) {
    return new PublicResolver(host -> addresses);
  }

  private static InetAddress addressOf(String literal) throws UnknownHostException {
    return InetAddress.getAllByName(literal)[0];
  }
}
