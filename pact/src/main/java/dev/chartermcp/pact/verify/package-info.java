/** Replays a pact against a running backend. */
@NullMarked
package dev.chartermcp.pact.verify;

import org.jspecify.annotations.NullMarked;
