/** Values by key, shared by all users. */
@NullMarked
package dev.chartermcp.local.miadi.memory;

import org.jspecify.annotations.NullMarked;
