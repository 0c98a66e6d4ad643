PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: PROCESSOR
        DefaultValueInitialized: true
        OS: SYSTEM
  - first:
      Standalone: PLAYER
    second:
      enabled: 1
      settings:
        CPU: PROCESSOR
