/** A pact's interactions, and their JSON. */
@NullMarked
package dev.chartermcp.pact.model;

import org.jspecify.annotations.NullMarked;
