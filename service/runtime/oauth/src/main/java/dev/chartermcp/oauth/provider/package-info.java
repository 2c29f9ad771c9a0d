/** The operator's OpenID provider, as a place to sign in or as the issuer of access tokens. */
@NullMarked
package dev.chartermcp.oauth.provider;

import org.jspecify.annotations.NullMarked;
