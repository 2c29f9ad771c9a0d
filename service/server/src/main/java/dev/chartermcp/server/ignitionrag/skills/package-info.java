/** Changing skills and binding them to agents. */
@NullMarked
package dev.chartermcp.server.ignitionrag.skills;

import org.jspecify.annotations.NullMarked;
