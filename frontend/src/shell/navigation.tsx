import { hasRole, type Role } from '@ainventory/contract';
import { Boxes, Camera, House, type LucideIcon, MapPin, ScanLine, ScrollText, Settings, Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useWorkspace } from '../store/workspace.ts';

interface Destination {
  href: string;
  text: string;
  icon: LucideIcon;
  role?: Role;
  /** A phone's bar has no room for this link, so the list of items shows it instead. */
  isMinor?: boolean;
}

const DESTINATIONS: Destination[] = [
  { href: '/', text: 'Home', icon: House },
  { href: '/items', text: 'Items', icon: Boxes },
  { href: '/scan', text: 'Scan', icon: ScanLine },
  { href: '/onboard', text: 'Photo', icon: Camera, role: 'member' },
  { href: '/places', text: 'Places', icon: MapPin, isMinor: true },
  { href: '/labels', text: 'Labels', icon: Tag, isMinor: true },
  { href: '/audit', text: 'Audit log', icon: ScrollText, isMinor: true },
  { href: '/admin', text: 'Admin', icon: Settings, role: 'admin' },
];

export function Navigation(): ReactNode {
  const { user } = useWorkspace();
  const [path] = useLocation();
  return (
    <nav className="navigation" aria-label="Main">
      {DESTINATIONS.filter(({ role = 'viewer' }) => hasRole(user.role, role)).map(
        ({ href, text, icon: Icon, isMinor }) => (
          <Link
            key={href}
            href={href}
            className={isMinor ? 'minor' : undefined}
            aria-current={`/${path.split('/')[1]}` === href ? 'page' : undefined}
          >
            <Icon aria-hidden />
            {text}
          </Link>
        ),
      )}
    </nav>
  );
}

export function MoreLinks(): ReactNode {
  return (
    <div className="more-links">
      {DESTINATIONS.filter(({ isMinor }) => isMinor).map(({ href, text, icon: Icon }) => (
        <Link key={href} href={href} className="button quiet">
          <Icon aria-hidden />
          {text}
        </Link>
      ))}
    </div>
  );
}
