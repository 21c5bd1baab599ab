package dev.cloche.server.internal.config;

import dev.cloche.ContainerEngine;
import dev.cloche.containers.Containers;
import java.net.InetSocketAddress;

/** The {@code containers} key. */
record ContainersSection(Node node) {
  ContainerEngine backend() {
    node.allowOnly(
        "engine",
        "images",
        "runtime",
        "memoryBytes",
        "diskBytes",
        "cpus",
        "maxProcesses",
        "previews");
    Containers.Builder builder = Containers.builder();
    node.apply("engine", builder, (it, value) -> it.engine(new Reference(value).textOrSecret()));
    node.membersOf("images")
        .forEach((name, image) -> image.check(() -> builder.image(name, image.text())));
    node.apply("runtime", builder, (it, value) -> it.runtime(value.text()));
    node.apply("memoryBytes", builder, (it, value) -> it.memoryBytes(value.bytes()));
    node.apply("diskBytes", builder, (it, value) -> it.diskBytes(value.bytes()));
    node.apply("cpus", builder, (it, value) -> it.cpus(value.number()));
    node.apply("maxProcesses", builder, (it, value) -> it.maxProcesses(value.count()));
    return node.apply("previews", builder, ContainersSection::withPreviews).build();
  }

  private static Containers.Builder withPreviews(Containers.Builder builder, Node node) {
    node.allowOnly("host", "port", "url");
    String host = node.find("host").map(Node::text).orElse("127.0.0.1");
    builder.previewAddress(
        new InetSocketAddress(host, node.find("port").map(Node::count).orElse(0)));
    return node.apply("url", builder, (it, value) -> it.previewUrl(value.text()));
  }
}
