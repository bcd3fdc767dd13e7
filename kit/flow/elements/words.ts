/* The words by which the crawler and the verifier know what to keep away from. They are English. */

export const DESTRUCTIVE =
  /\b(delet|remov|eras|destr[ou]|discard|drop\b|wip[ei]|purg|clear|reset|revok|overwrit|replac|archiv|deactivat|disabl|terminat|unsubscrib|pay\b|purchas|irreversib|permanent|undone|unsaved|(be|are|is) lost|(log|sign)[ _-]?(out|off))/i;

export const TROUBLE =
  /\b(error|fail|wrong|problem|invalid|denied|unable|sorry|oops|expired|unavailable|try again|(could|can|did|was|were)( ?not|n?['’]t))/i;
