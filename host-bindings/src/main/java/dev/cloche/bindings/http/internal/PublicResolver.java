package dev.cloche.bindings.http.internal;

import dev.cloche.RefusalException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Refuses a host unless all its addresses are on the public internet. */
record PublicResolver(Resolver resolver) implements Resolver {
  private static final List<Block> SPECIAL =
      blocks(
          "0.0.0.0/8", // This network
          "10.0.0.0/8",
          "100.64.0.0/10", // Carriers' and clouds' shared space
          "127.0.0.0/8",
          "168.63.129.16/32", // Azure's host agent
          "169.254.0.0/16",
          "172.16.0.0/12",
          "192.0.0.0/24", // Protocol assignments
          "192.0.2.0/24",
          "192.88.99.0/24", // 6to4 relays
          "192.168.0.0/16",
          "198.18.0.0/15", // Benchmarks
          "198.51.100.0/24",
          "203.0.113.0/24",
          "224.0.0.0/3", // Multicast, reserved and broadcast
          "2001::/23", // Protocol assignments, Teredo among them
          "2001:db8::/32",
          "2002::/16", // 6to4
          "3fff::/20");

  private static final Block GLOBAL_UNICAST = Block.parse("2000::/3");
  private static final Block MAPPED = new Block(BigInteger.valueOf(0xffff), 16, 32);
  private static final Block NAT64 = Block.parse("64:ff9b::/96");

  @Override
  public InetAddress[] addressesOf(String host) throws UnknownHostException {
    InetAddress[] addresses = resolver.addressesOf(host);
    if (!Stream.of(addresses).map(InetAddress::getAddress).allMatch(PublicResolver::isPublic)) {
      throw new RefusalException(
          host
              + " is at a private, loopback or link-local address, which its grant does not allow.");
    }
    return addresses;
  }

  private static boolean isPublic(byte[] address) {
    if (MAPPED.contains(address) || NAT64.contains(address)) {
      return isPublic(Arrays.copyOfRange(address, 12, 16));
    }
    return (address.length == 4 || GLOBAL_UNICAST.contains(address))
        && SPECIAL.stream().noneMatch(block -> block.contains(address));
  }

  private static List<Block> blocks(String... notations) {
    return Stream.of(notations).map(Block::parse).toList();
  }

  private record Block(BigInteger prefix, int addressBytes, int hostBits) {
    static Block parse(String notation) {
      int slash = notation.indexOf('/');
      try {
        byte[] first = InetAddress.getAllByName(notation.substring(0, slash))[0].getAddress();
        int hostBits = first.length * 8 - Integer.parseInt(notation.substring(slash + 1));
        return new Block(new BigInteger(1, first).shiftRight(hostBits), first.length, hostBits);
      } catch (UnknownHostException e) {
        throw new IllegalArgumentException(notation, e);
      }
    }

    boolean contains(byte[] address) {
      return address.length == addressBytes
          && new BigInteger(1, address).shiftRight(hostBits).equals(prefix);
    }
  }
}
