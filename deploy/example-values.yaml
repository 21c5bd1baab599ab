image: registry.example/cloche
postgresql: {url: "jdbc:postgresql://db.example/cloche", existingSecret: cloche-database}
config:
  tenants:
    acme:
      keys: ["sha256:0000000000000000000000000000000000000000000000000000000000000000"]
      quotas: {maxContainers: 20}
  containers:
    images: {default: registry.example/cloche/default}
    runtime: gvisor
    previews: {url: "https://*.preview.example"}
