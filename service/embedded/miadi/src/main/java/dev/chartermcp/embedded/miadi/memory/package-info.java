/** Values by key, shared by all users. */
@NullMarked
package dev.chartermcp.embedded.miadi.memory;

import org.jspecify.annotations.NullMarked;
