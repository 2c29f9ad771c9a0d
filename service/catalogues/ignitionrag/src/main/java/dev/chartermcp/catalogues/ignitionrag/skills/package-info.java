/** Changing skills and binding them to agents. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.skills;

import org.jspecify.annotations.NullMarked;
