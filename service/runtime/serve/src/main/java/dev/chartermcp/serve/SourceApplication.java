package dev.chartermcp.serve;

import dev.chartermcp.boot.standalone.CharterAlone;
import org.springframework.context.annotation.Import;

/** The application around a served source. It scans nothing, since a jar's own components belong to its own catalogues. */
@Import(CharterAlone.class)
final class SourceApplication {}
