/** Miadi has one set of keys and agents for everyone. This divides it into a shared space and one for each user. */
@NullMarked
package dev.chartermcp.catalogues.miadi.spaces;

import org.jspecify.annotations.NullMarked;
