/** IgnitionRAG's tools that are more than one backend operation, with a package for each toolset. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag;

import org.jspecify.annotations.NullMarked;
