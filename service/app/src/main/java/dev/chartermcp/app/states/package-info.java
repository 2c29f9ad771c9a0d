/** Pact provider states for the embedded backends. They are set up through each backend's own HTTP API. */
@NullMarked
package dev.chartermcp.app.states;

import org.jspecify.annotations.NullMarked;
