/** OAuth 2.1: what both the resource server and the authorization server advertise. */
@NullMarked
package dev.chartermcp.oauth;

import org.jspecify.annotations.NullMarked;
