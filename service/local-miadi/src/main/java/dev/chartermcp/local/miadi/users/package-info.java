/** Who may sign in without a key. */
@NullMarked
package dev.chartermcp.local.miadi.users;

import org.jspecify.annotations.NullMarked;
