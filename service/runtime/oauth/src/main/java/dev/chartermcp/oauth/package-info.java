/** OAuth 2.1: what its parts share, from the check of a bearer token to the shape of an error. */
@NullMarked
package dev.chartermcp.oauth;

import org.jspecify.annotations.NullMarked;
