/** Who may sign in without a key. */
@NullMarked
package dev.chartermcp.embedded.miadi.users;

import org.jspecify.annotations.NullMarked;
