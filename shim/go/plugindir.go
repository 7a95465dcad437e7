package telemetry

// pluginDir is where the plugin was installed along with this source. An installation has its own
// version of this file.
const pluginDir = "/usr/local/lib/harness-telemetry"
