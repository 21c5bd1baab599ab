package dev.cloche.server.internal.config;

import dev.cloche.ContainerEngine;
import dev.cloche.containers.Containers;
import dev.cloche.containers.Platform;
import dev.cloche.kubernetes.Kubernetes;
import java.net.InetSocketAddress;
import java.util.stream.Stream;

/** The {@code containers} key. */
record ContainersSection(Node node) {
  ContainerEngine backend() {
    node.allowOnly(
        "engine",
        "kubernetes",
        "warm",
        "images",
        "runtime",
        "memoryBytes",
        "diskBytes",
        "cpus",
        "maxProcesses",
        "previews");
    Containers.Builder builder = Containers.builder();
    node.apply("engine", builder, (it, value) -> it.engine(new Reference(value).textOrSecret()));
    node.apply("kubernetes", builder, (it, value) -> it.platform(cluster(value)));
    node.apply("warm", builder, (it, value) -> it.warm(value.countOrNone()));
    node.membersOf("images")
        .forEach((name, image) -> image.check(() -> builder.image(name, image.text())));
    node.apply("runtime", builder, (it, value) -> it.runtime(value.text()));
    node.apply("memoryBytes", builder, (it, value) -> it.memoryBytes(value.bytes()));
    node.apply("diskBytes", builder, (it, value) -> it.diskBytes(value.bytes()));
    node.apply("cpus", builder, (it, value) -> it.cpus(value.number()));
    node.apply("maxProcesses", builder, (it, value) -> it.maxProcesses(value.count()));
    return node.check(node.apply("previews", builder, ContainersSection::withPreviews)::build);
  }

  private static Platform cluster(Node node) {
    node.allowOnly("namespace", "kubeconfig", "nodeLabels", "imagePullSecrets", "sharedWorkspaces");
    Kubernetes.Builder builder = Kubernetes.builder();
    node.apply("namespace", builder, (it, value) -> it.namespace(value.text()));
    node.apply("kubeconfig", builder, (it, value) -> it.kubeconfig(value.path()));
    node.membersOf("nodeLabels").forEach((name, value) -> builder.nodeLabel(name, value.text()));
    node.find("imagePullSecrets")
        .ifPresent(names -> Stream.of(names.texts()).forEach(builder::imagePullSecret));
    return node.apply(
            "sharedWorkspaces", builder, (it, value) -> value.isTrue() ? it.shareWorkspaces() : it)
        .build();
  }

  private static Containers.Builder withPreviews(Containers.Builder builder, Node node) {
    node.allowOnly("host", "port", "url");
    String host = node.find("host").map(Node::text).orElse("127.0.0.1");
    builder.previewAddress(
        new InetSocketAddress(host, node.find("port").map(Node::count).orElse(0)));
    return node.apply("url", builder, (it, value) -> it.previewUrl(value.text()));
  }
}
