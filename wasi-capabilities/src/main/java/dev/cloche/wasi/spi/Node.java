package dev.cloche.wasi.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.OptionalLong;

/** A file of any kind, apart from its names. */
public abstract sealed class Node permits Directory, RegularFile, Node.Link, Node.Device {
  long inode;
  int links;

  /** How many open files refer to it. */
  int openings;

  int permissions = 0644;
  long accessedNanos;
  long modifiedNanos;

  Node() {}

  abstract Stat.Kind kind();

  /** A new node with the same contents, apart from a directory's entries. */
  abstract Node duplicate(Quota quota);

  final void takeAttributesOf(Node original) {
    inode = original.inode;
    links = original.links;
    permissions = original.permissions;
    accessedNanos = original.accessedNanos;
    modifiedNanos = original.modifiedNanos;
  }

  long size() {
    return 0;
  }

  /** Describes it. */
  public final Stat stat() {
    return new Stat(kind(), inode, links, size(), permissions, accessedNanos, modifiedNanos);
  }

  /** Sets its permissions. */
  public final void setPermissions(int mode) {
    permissions = mode & 07777;
  }

  /** Sets those of its times that are given. */
  public final void setTimes(OptionalLong accessed, OptionalLong modified) {
    accessedNanos = accessed.orElse(accessedNanos);
    modifiedNanos = modified.orElse(modifiedNanos);
  }

  /** A symbolic link. Its target is only ever looked up in the guest's own tree. */
  static final class Link extends Node {
    final String target;

    Link(String target) {
      this.target = target;
      permissions = 0777;
    }

    @Override
    Stat.Kind kind() {
      return Stat.Kind.LINK;
    }

    @Override
    Node duplicate(Quota quota) {
      return new Link(target);
    }

    @Override
    long size() {
      return target.getBytes(UTF_8).length;
    }
  }

  /** {@code /dev/null}, or {@code /dev/urandom}. */
  static final class Device extends Node {
    final boolean isRandom;

    Device(boolean isRandom) {
      this.isRandom = isRandom;
    }

    @Override
    Stat.Kind kind() {
      return Stat.Kind.DEVICE;
    }

    @Override
    Node duplicate(Quota quota) {
      return new Device(isRandom);
    }
  }
}
