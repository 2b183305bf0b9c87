import { z } from 'zod'

// Zod would otherwise try eval, which the page's content security policy reports as a violation.
z.config({ jitless: true })
