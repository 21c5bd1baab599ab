package dev.cloche.bindings.http.internal;

import java.net.InetAddress;
import java.net.UnknownHostException;

/** Looks up host names. */
@FunctionalInterface
public interface Resolver {
  /** Returns the addresses of a name, or the one that a literal spells. */
  InetAddress[] addressesOf(String host) throws UnknownHostException;
}
