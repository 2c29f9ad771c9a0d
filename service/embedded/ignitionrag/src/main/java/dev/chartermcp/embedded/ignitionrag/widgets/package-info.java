/** Widgets: an agent or a collection that a web page's visitors can ask. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.widgets;

import org.jspecify.annotations.NullMarked;
