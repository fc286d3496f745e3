import { config } from 'zod';

// Otherwise zod tries eval when its first schema is built, which the content security policy reports.
config({ jitless: true });
