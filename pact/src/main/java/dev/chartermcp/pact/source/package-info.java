/** The pacts as they are written, in YAML, and as Pact's own JSON. */
@NullMarked
package dev.chartermcp.pact.source;

import org.jspecify.annotations.NullMarked;
