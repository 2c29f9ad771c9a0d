package dev.chartermcp.serve;

import org.springframework.boot.autoconfigure.EnableAutoConfiguration;

/** The application around a served source. It scans nothing, since a jar's own components belong to its own catalogues. */
@EnableAutoConfiguration
final class SourceApplication {}
