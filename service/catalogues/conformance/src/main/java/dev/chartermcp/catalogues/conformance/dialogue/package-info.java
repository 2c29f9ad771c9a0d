/** The handlers that the conformance suite talks to. */
@NullMarked
package dev.chartermcp.catalogues.conformance.dialogue;

import org.jspecify.annotations.NullMarked;
