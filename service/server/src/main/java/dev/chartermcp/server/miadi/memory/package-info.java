/** The memory tools. A caller sees their own keys and, under them, the shared ones. */
@NullMarked
package dev.chartermcp.server.miadi.memory;

import org.jspecify.annotations.NullMarked;
