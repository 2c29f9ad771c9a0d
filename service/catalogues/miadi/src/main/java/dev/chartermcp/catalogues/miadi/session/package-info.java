/** The tools that take a session's id. Miadi does not check whose a session is, so these do. */
@NullMarked
package dev.chartermcp.catalogues.miadi.session;

import org.jspecify.annotations.NullMarked;
