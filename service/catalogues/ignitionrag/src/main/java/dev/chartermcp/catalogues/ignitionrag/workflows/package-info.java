/** Reading, editing and checking workflows. The graph logic itself is the node registry's. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.workflows;

import org.jspecify.annotations.NullMarked;
