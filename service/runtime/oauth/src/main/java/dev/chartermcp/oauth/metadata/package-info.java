/** What the server says of its own sign-in: the well-known documents, whose a token is, and whether it works. */
@NullMarked
package dev.chartermcp.oauth.metadata;

import org.jspecify.annotations.NullMarked;
