/** The nodes that search collections and refine queries and passages. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.executors.rag;

import org.jspecify.annotations.NullMarked;
