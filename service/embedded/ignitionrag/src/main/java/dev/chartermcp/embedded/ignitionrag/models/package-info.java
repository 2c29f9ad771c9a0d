/** The language models that agents, nodes and evaluations choose from. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.models;

import org.jspecify.annotations.NullMarked;
