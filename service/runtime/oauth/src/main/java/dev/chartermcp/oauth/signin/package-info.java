/** The part of OAuth that a person sees: the consent page and what follows from it. */
@NullMarked
package dev.chartermcp.oauth.signin;

import org.jspecify.annotations.NullMarked;
