/** The language models that agents, nodes and evaluations choose from. */
@NullMarked
package dev.chartermcp.local.ignitionrag.models;

import org.jspecify.annotations.NullMarked;
