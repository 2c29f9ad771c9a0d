/** What a model needs to know before it builds a workflow. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.discovery;

import org.jspecify.annotations.NullMarked;
