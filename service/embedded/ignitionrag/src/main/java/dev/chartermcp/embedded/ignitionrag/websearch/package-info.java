/** Web search through the operator's SearXNG instance. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.websearch;

import org.jspecify.annotations.NullMarked;
